# expect: needs Python 3.14
raise ImportError("No module named 'annotationlib'")
