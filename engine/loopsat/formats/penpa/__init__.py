"""Penpa+ links. Such a link holds a drawing, which need not say what genre it is."""
