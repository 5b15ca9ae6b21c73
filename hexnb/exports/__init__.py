"""Files to hand round or print: maps, the gazetteer, the offline page and reports."""
