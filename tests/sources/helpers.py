import json

from groundcheck._sources import load_sources

URL = "https://mill.example/wheel"


def texts(source):
    return [snapshot.body.decode() for snapshot in source.snapshots()]


def write_lines(path, records, encoding="utf-8"):
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding)
    return path


def reloaded(sources, folder):
    """The sources as they come back from their export."""
    folder.mkdir()
    records = []
    for number, (record, body) in enumerate(sources.export()):
        if body is not None:
            (folder / f"{number}.bin").write_bytes(body)
            record = record | {"path": f"{number}.bin"}
        records.append(record)
    return load_sources(write_lines(folder / "sources.jsonl", records))
