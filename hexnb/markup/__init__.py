"""The only ways that hexnb makes HTML or SVG from users' text. All keep that text as text."""

from hexnb.markup.prose import Decorator, markdown, plain_words, prose
from hexnb.markup.templates import render
from hexnb.markup.wiki_links import WIKI_LINK, without_links

__all__ = ["WIKI_LINK", "Decorator", "markdown", "plain_words", "prose", "render", "without_links"]
