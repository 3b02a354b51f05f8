"""The web page, the routes of links, and jobs. docs/web.md describes them."""
