"""A lesson as files to hand out: worksheets, keys, plans, notebooks and links."""
