"""What the user has put in: the text in the box, or files."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from pycore.common.errors import InputError
from pycore.reading import File, ReadingOptions, text_of


class Source(NamedTuple):
    #: As `read` takes it.
    content: str | File | list[File] = ""
    #: Each file's checksum.
    files: tuple[int, ...] = ()
    #: What the box shows. A single text file goes there too, where it can be mended.
    text: str | None = ""

    @staticmethod
    def of_text(text: str) -> "Source":
        return Source(text, (), text)

    @staticmethod
    def of_files(files: Sequence[File]) -> "Source":
        checksums = tuple(crc32(file.content) for file in files)
        return Source(files[0] if len(files) == 1 else list(files), checksums, None)

    @property
    def is_empty(self) -> bool:
        return isinstance(self.content, str) and (not self.content or self.content.isspace())

    def decoded(self, options: ReadingOptions) -> "Source":
        """With a text file's text. If it has none, reading it will say why."""
        if isinstance(self.content, File):
            with suppress(InputError):
                return self._replace(text=text_of(self.content, options))
        return self
