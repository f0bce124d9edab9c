"""manifest.json, which lists a bundle's other files with their hashes. We write ours, and read anyone's."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, to_builtins

from .._text.json_writing import json_text
from .folder import Folder, Listed, path_fault, path_key, tidy_path
from .layout import ANSWERS_TABLE, CITATIONS_TABLE, FORMAT_VERSION, MANIFEST, STORED, sha256_of
from .schema import Count, Damage, NotBlank, Sha256, decoded, malformed, validated
from .staging import Staging

GENERATOR = "groundcheck"
ID_PREFIX = "groundcheck-"
MAX_MANIFEST_BYTES = 128_000_000
MAX_REFERENCES = 1_000
# Past this many, more of them say nothing new.
MAX_FAULTS = 1_000


class ColumnReference(Struct, frozen=True):
    """A promise that every value in one CSV column stands in another."""

    source_table: NotBlank
    source_field: NotBlank
    target_table: NotBlank
    target_field: NotBlank


OUR_REFERENCES = [
    ColumnReference(ANSWERS_TABLE, "citation_id", CITATIONS_TABLE, "citation_id"),
    ColumnReference(CITATIONS_TABLE, "citation_id", ANSWERS_TABLE, "citation_id"),
]


class Versions(Struct):
    """Of the release that wrote a bundle, and of everything that a derived file depends on."""

    groundcheck: str
    format: Literal[1]
    rules: Count
    renderers: Count
    parsers: dict[str, str]


class _ManifestFile(Struct, kw_only=True):
    """Entries are validated one by one, so that a bad one hides no other. Others may use our fields as they like."""

    manifest_version: int | float | NotBlank
    bundle_id: NotBlank
    generator: Any = None
    versions: Any = None
    replaces: Any = None
    files: Annotated[list[Any], Meta(min_length=1)]
    references: Annotated[list[Any], Meta(max_length=MAX_REFERENCES)] | None = None


@dataclass(slots=True)
class Manifest:
    """`files` and `references` hold the sound entries, and `faults` says what is wrong with the rest."""

    written: _ManifestFile
    files: dict[str, Listed] = field(default_factory=dict)
    references: list[ColumnReference] = field(default_factory=list)
    faults: list[Damage] = field(default_factory=list)

    @property
    def has_known_version(self) -> bool:
        return bool(re.fullmatch(rf"v?{FORMAT_VERSION}(?:\.[0-9]+)*", str(self.written.manifest_version)))

    @property
    def names_groundcheck(self) -> bool:
        return self.written.generator == GENERATOR or self.written.bundle_id.startswith(ID_PREFIX)

    @property
    def versions(self) -> Versions:
        return validated(self.written.versions, Versions, MANIFEST, "versions")

    @property
    def replaces(self) -> str | None:
        digest = self.written.replaces
        return None if digest is None else validated(digest, Sha256, MANIFEST, "replaces")

    def listed(self, path: str) -> Listed:
        if path not in self.files:
            raise Damage("missing_file", path, "the bundle needs this file, and the manifest does not list it")
        return self.files[path]

    def named_by_hash(self, path: str) -> Listed:
        """A stored answer or page. Its name shows an edit that the manifest was made to match."""
        file = self.listed(path)
        if f"/{file.sha256}." not in path:
            raise Damage("wrong_hash", path, "it was edited: its SHA-256 hash is not the one that it is named by")
        return file

    def require_own_id(self) -> None:
        if self.written.bundle_id != _id_of(self.files.values(), self.replaces):
            raise Damage("wrong_bundle_id", MANIFEST, "bundle_id is not the one that the files under stored/ give")


def manifest_of(staging: Staging, versions: Versions, replaces: str | None) -> bytes:
    """A manifest.json for all that has been written so far."""
    files = sorted(staging.files.values())
    manifest = _ManifestFile(
        manifest_version=FORMAT_VERSION,
        bundle_id=_id_of(files, replaces),
        generator=GENERATOR,
        versions=versions,
        replaces=replaces,
        files=files,
        references=OUR_REFERENCES,
    )
    return json_text(to_builtins(manifest)).encode()


def manifest_bytes(folder: Folder) -> bytes:
    if folder.size(MANIFEST) > MAX_MANIFEST_BYTES:
        raise malformed(MANIFEST, "", f"it is larger than {MAX_MANIFEST_BYTES:,} bytes")
    return folder.read_at_most(MANIFEST, MAX_MANIFEST_BYTES)


def parse_manifest(content: bytes) -> Manifest:
    """Raises `Damage` if nothing in it can be used."""
    manifest = Manifest(decoded(content, _ManifestFile, MANIFEST))
    spellings: dict[str, str] = {}
    for index, entry in enumerate(manifest.written.files):
        try:
            file = _listed_file(entry, f"files[{index}]", spellings)
            manifest.files[file.path] = file
        except Damage as fault:
            manifest.faults.append(fault)
            if len(manifest.faults) >= MAX_FAULTS:
                break
    for index, entry in enumerate(manifest.written.references or ()):
        try:
            manifest.references.append(validated(entry, ColumnReference, MANIFEST, f"references[{index}]"))
        except Damage as fault:
            manifest.faults.append(fault)
    return manifest


def _listed_file(entry: object, where: str, spellings: dict[str, str]) -> Listed:
    """`spellings` has the paths listed so far, by `path_key`, and gains this one."""
    written = entry.get("path") if isinstance(entry, dict) else None
    if isinstance(written, str) and written.strip():
        if fault := path_fault(written):
            raise Damage("unsafe_path", written[:200], f"an unsafe path: it {fault}")
        where += f" ({written})"
    file = validated(entry, Listed, MANIFEST, where)
    path = tidy_path(file.path)
    key = path_key(path)
    if key == MANIFEST:
        raise malformed(MANIFEST, where, "the manifest cannot list itself")
    if key in spellings:
        also = "" if spellings[key] == path else f": on some systems it is the same file as {spellings[key]}"
        raise Damage("duplicate_path", path, f"the manifest lists a duplicate of this path{also}")
    spellings[key] = path
    return Listed(path, file.bytes, file.sha256.lower())


def _id_of(files: Iterable[Listed], replaces: str | None) -> str:
    """From the stored files alone, so that it names the evidence and not one release's rendering of it."""
    lines = [f"{file.sha256}  {file.path}\n" for file in sorted(files) if file.path.startswith(STORED)]
    if replaces:
        lines.append(f"replaces {replaces}\n")
    return ID_PREFIX + sha256_of("".join(lines).encode())[:32]
