"""The format of an evidence bundle: a folder that records one run. Each module both writes and reads its file.

    layout, addresses   the names of a bundle's files, and of the documents published in it
    staging, folder     a new folder that appears whole or not at all; an existing one, opened without trust
    manifest            manifest.json, which lists every other file with its hash
    run, pages          stored/: the answers and settings; the supplied and the fetched pages
    findings            the verdicts in report.json, for those who do not derive them again
    schema              JSON to typed values, or to `Damage`

A bundle may come from anyone, so whatever is wrong with one raises `Damage`, and bytes are checked against the manifest
each time that they are read. Users keep bundles, so a field is never renamed or removed, and a new one has a default.
An ordinary check imports only `layout`, which needs no library.
"""
