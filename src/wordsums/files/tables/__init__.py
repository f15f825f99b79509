"""Tables: CSV, JSON and workbooks."""
