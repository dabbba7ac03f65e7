"""True-to-size SVG drawings: the board, the dial, coasters and rules cards."""
