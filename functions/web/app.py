from webapp.authorizer import handler as authorizer
from webapp.routes import handler

__all__ = ["authorizer", "handler"]
