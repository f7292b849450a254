"""What the user has put in: the text in the box, or files. Either may be a saved study."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from zlib import crc32

from pycore.common.errors import InputError
from pycore.page.likeness import checksum
from pycore.reading import File, ReadingOptions, text_of
from pycore.study import is_saved_study

#: A saved study's Design stands among its table's settings under this name.
DESIGN = "design"


class Source(NamedTuple):
    #: As `read` takes it.
    content: str | File | list[File] = ""
    #: Each file's checksum.
    files: tuple[int, ...] = ()
    #: What the box shows. A single text file goes there too, where it can be mended.
    text: str | None = ""
    #: The settings that it comes with, where it is a saved study.
    saved: dict[str, Any] | None = None

    @staticmethod
    def of_text(text: str) -> "Source":
        return _of_study(text, checksum(text)) if is_saved_study(text) else Source(text, (), text)

    @staticmethod
    def of_files(files: Sequence[File]) -> "Source":
        checksums = tuple(crc32(file.content) for file in files)
        if len(files) == 1 and is_saved_study(files[0]):
            return _of_study(files[0], checksums[0])
        return Source(_one_or_all(files), checksums, None)

    @property
    def is_empty(self) -> bool:
        return isinstance(self.content, str) and (not self.content or self.content.isspace())

    def decoded(self, options: ReadingOptions) -> "Source":
        """With a text file's text. If it has none, reading it will say why."""
        if isinstance(self.content, File):
            with suppress(InputError):
                return self._replace(text=text_of(self.content, options))
        return self


def _of_study(study: str | File, stamp: int) -> Source:
    from pycore.study.saved import open_saved

    source, settings, design = open_saved(study)
    saved = settings | {DESIGN: design.to_json()}
    if isinstance(source, str):
        return Source(source, (stamp,), source, saved)
    return Source(_one_or_all(source), (stamp,), None, saved)


def _one_or_all(files: Sequence[File]) -> File | list[File]:
    return files[0] if len(files) == 1 else list(files)
