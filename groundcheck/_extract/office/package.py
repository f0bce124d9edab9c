"""The zip archive around an office document, and the XML in it."""

import io
import posixpath
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring

from ..._model.document import PastLimitError, UnreadableError
from ..._text.zips import MAX_INFLATED_BYTES, BoundedZip, ZipError, ZipPastLimitError

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
_KIND_OF_MIMETYPE = {
    b"application/epub+zip": "epub",
    b"application/vnd.oasis.opendocument.text": "odt",
    b"application/vnd.oasis.opendocument.spreadsheet": "ods",
    b"application/vnd.oasis.opendocument.presentation": "odp",
}
_KIND_OF_FOLDER = {"word": "docx", "ppt": "pptx", "xl": "xlsx"}


class Package(BoundedZip):
    def xml(self, name: str) -> Element:
        """Expat fetches no outside entity, and bounds the expansion of inner ones."""
        try:
            return fromstring(self.read(name))
        except ParseError as error:
            raise ZipError(f"is damaged: {name} in it is not well-formed XML ({error})") from None

    def _relationships(self, name: str) -> dict[str, Element]:
        """An Office member's references to others, by the ids that it uses. "" is the package itself."""
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        references = self.xml(listing) if listing in self else ()
        return {each.get("Id", ""): each for each in references if each.get("TargetMode") != "External"}

    def related(self, name: str, *kinds: str) -> list[str]:
        """The members that `name` refers to, by the last word of their type, such as "chart"."""
        of_kinds = (
            each for each in self._relationships(name).values() if posixpath.basename(each.get("Type", "")) in kinds
        )
        targets = (resolve(name, each.get("Target", "")) for each in of_kinds)
        return [target for target in targets if target in self]

    def listed(self, path: str) -> list[tuple[Element, str]]:
        """The main part's elements at `path`, such as its slides, each with the member that it stands for."""
        main = self.main_part()
        targets = {id: resolve(main, each.get("Target", "")) for id, each in self._relationships(main).items()}
        return [(each, targets[attribute(each, "id") or ""]) for each in self.xml(main).iterfind(path)]

    def main_part(self) -> str:
        for name in self.related("", "officeDocument"):
            return name
        raise ZipError("is damaged: its main part is missing")

    def without_media(self, replaced: Mapping[str, bytes]) -> io.BytesIO:
        """A copy for a library to open. It is stored uncompressed, so the library cannot get past the bound."""
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as archive:
            for name in self.names:
                if name.lower().endswith((".xml", ".rels")):
                    archive.writestr(name, replaced.get(name) or self.read(name))
        return copy


@contextmanager
def open_package(body: bytes, what: str, limit: int = MAX_INFLATED_BYTES) -> Iterator[Package]:
    """Whatever goes wrong while the package is read becomes an `UnreadableError` about `what`: "the Word file"."""
    if body.startswith(_COMPOUND_FILE):
        raise UnreadableError(f"{what} {_compound_file_cause(body)}")
    try:
        yield Package(body, limit)
    except UnreadableError:
        raise
    except ZipPastLimitError as error:
        raise PastLimitError(f"{what} {error}") from None
    except ZipError as error:
        raise UnreadableError(f"{what} {error}") from None
    except RecursionError:
        raise PastLimitError(f"{what} nests elements too deeply") from None
    except Exception as error:  # the libraries check nothing, and raise whatever the damage leads to
        raise UnreadableError(f"{what} is damaged: {type(error).__name__}: {error}") from None


def _compound_file_cause(body: bytes) -> str:
    """Office keeps both its old formats and its encrypted ones in Microsoft's compound file."""
    if _ENCRYPTED_STREAM in body:
        return "is locked with a password"
    return "is in the binary format of Office 97-2003; save it as .docx, .xlsx or .pptx"


def kind_of_package(body: bytes) -> str | None:
    """What a zip archive holds, as its usual suffix. None for any other archive, and for a damaged one."""
    try:
        package = Package(body)
        if "mimetype" in package:
            return _KIND_OF_MIMETYPE.get(package.read("mimetype").strip().removesuffix(b"-template"))
        return _KIND_OF_FOLDER.get(package.main_part().partition("/")[0])
    except ZipError:
        return None


def resolve(base: str, reference: str) -> str:
    """The member that a relative URL in the member `base` names."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(base), unquote(reference))).lstrip("/")


def local_name(element: Element) -> str:
    """Without its namespace, of which Office has two sets."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    """The attribute of that name in any namespace."""
    attributes = element.attrib if element is not None else {}
    return next((value for key, value in attributes.items() if key.endswith(f"}}{name}")), None)
