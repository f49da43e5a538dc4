"""Usage: odd_names.py PAGE TEXT. The page needs nothing else, and shows the text twice."""
import sys
from html.parser import HTMLParser


class Page(HTMLParser):
    tags, attributes, text = set(), set(), ""

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


page = Page()
with open(sys.argv[1], encoding="utf-8") as file:
    page.feed(file.read())
assert {"table", "svg", "rect"} <= page.tags, page.tags
assert not {"img", "script", "link"} & page.tags, page.tags
assert not {"src", "href", "onerror"} & page.attributes, page.attributes
assert page.text.count(sys.argv[2]) == 2, page.text
