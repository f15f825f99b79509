"""Generated word problems, in families named by meaning, for training and for worksheets."""

from wordsums.synthetic.catalogue import FAMILIES, TOPICS, grades_of, stories
from wordsums.synthetic.family import Family
from wordsums.synthetic.story import Question, Story

__all__ = ["FAMILIES", "TOPICS", "Family", "Question", "Story", "grades_of", "stories"]
