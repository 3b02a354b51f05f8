from answerkey.aws.batch.consumer import handler

__all__ = ["handler"]
