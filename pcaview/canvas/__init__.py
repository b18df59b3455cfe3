"""Drawing and dragging: the parts that every picture is made of."""
