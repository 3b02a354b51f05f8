from uploads.consumer import handler

__all__ = ["handler"]
