"""What the page asks of Python: JSON requests in, HTML fragments and files out."""

from pycore.page.session import Session

answer = Session().answer
