"""What is done with an evidence bundle by running a check. `_bundle` has the format.

    recording   stores what a run is given, derives the other files from its `replay`, and puts the whole in place
    verify      checks the hashes, replays the run from what is stored, and compares the derived files (`derived`)
    refetch     asks the live pages for a bundle's quotes
    publication a report that passed, as one model; `as_html`, `as_markdown` and `as_json` write it
    documents   a run's publications; `citation_links` and `siblings` see to the links in and between them

A derived file depends only on the stored files and on `versions`: never on the time, the machine or the network.
Published documents are derived files, so `verify` covers them too.
"""
