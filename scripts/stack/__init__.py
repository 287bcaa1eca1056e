"""The stack bounds: their data, and the page that is made from them."""
