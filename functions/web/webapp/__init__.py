"""The web page, the routes of links, and jobs. docs/reference/web.md describes them.

`link_routes` and `iam_routes` are the two functions' handlers, and `routing` has what they share.
`page`, `bundle` and `catalogue` serve the files in `static/`, whose `main.js` says what is where.
`hunts`, `lessons` and `steps` answer the page's own calls. `jobs` uses S3, and `table` DynamoDB.
"""
