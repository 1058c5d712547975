"""What every widget is made of: the panel, controls, HTML, charts and the page's scripts."""
