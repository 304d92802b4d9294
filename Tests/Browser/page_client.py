"""Reads the server's pages and submits their forms over plain HTTP, for checks that need no script or layout."""

from html.parser import HTMLParser
from urllib.parse import urljoin
from xml.etree.ElementTree import TreeBuilder

import requests

VOID_ELEMENTS = {"img", "input", "link", "meta", "source"}


class Parser(HTMLParser):
    """Builds an ElementTree. It can be this simple because the server closes every element."""

    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, {name: value or "" for name, value in attributes})
        if tag in VOID_ELEMENTS:
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def text_of(element):
    return "".join(element.itertext())


class PageClient:
    """Keeps cookies and the current page, as a browser tab does. `root` is that page as an ElementTree."""

    def __init__(self, server):
        self.origin = self.url = server.url
        self.cookies = requests.cookies.RequestsCookieJar()

    def open(self, link, status=200):
        return self._load("GET", link, None, status)

    def follow(self, label):
        [link] = self.links(label)
        return self.open(link)

    def submit(self, button, values=None, status=200):
        """Submits the form with that button. `values` are by label. Only text and hidden inputs are supported."""
        [form] = [form for form in self.root.iter("form") if button in map(text_of, form.iter("button"))]
        fields = {control.get("name"): control.get("value", "") for control in form.iter("input")}
        for label, value in (values or {}).items():
            [target] = [each.get("for") for each in form.iter("label") if text_of(each) == label]
            fields[form.find(f".//input[@id='{target}']").get("name")] = value
        return self._load(form.get("method").upper(), form.get("action", ""), fields, status)

    def links(self, label):
        """The URLs of the links whose text or `aria-label` contains `label`."""
        found = [link for link in self.root.iter("a") if label in link.get("aria-label", text_of(link))]
        return [urljoin(self.url, link.get("href")) for link in found]

    def text(self, path=".//main"):
        """The text of the one element at an ElementTree path."""
        [element] = self.root.findall(path)
        return text_of(element)

    def _load(self, method, link, fields, status):
        self.url = urljoin(self.url, link)
        assert self.url.startswith(f"{self.origin}/"), f"{self.url} is on another site"
        headers = {"Origin": self.origin} if fields is not None else {}
        reply = requests.request(
            method, self.url, data=fields, headers=headers, cookies=self.cookies, allow_redirects=False
        )
        self.cookies.update(reply.cookies)
        if reply.is_redirect:
            return self._load("GET", reply.headers["Location"], None, status)
        assert reply.status_code == status, reply.text
        self.html, parser = reply.text, Parser()
        parser.feed(self.html)
        self.root = parser.tree.close()
        return self
