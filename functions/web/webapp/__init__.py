"""The web page, the routes of links, and jobs. docs/reference/web.md describes them."""
