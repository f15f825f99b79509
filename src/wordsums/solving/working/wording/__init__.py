"""The words of the working that come from the problem's text: units, labels, unknowns and the last sentence."""
