from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.py",
        """
        9-19 function price: Look up the *current* price of Item.
        16-17 function price.rounded
        22-33 class Shelf: A row of items.
        27-29 method Shelf.full
        32-33 method Shelf.refill: Fetch more from the store room.
        36-36 function double
        """,
    )


def test_branches_and_early_exit():
    check_graph(
        "a.py",
        """
        def f(a, b=1):
            "Doc."
            if not a:  # why
                return None
            elif b:
                x = 1
            else:
                x = 2
            return x
        """,
        """
        0 def f(a, b=1) | 1 | a>1 b>3
        1 if not a | 2 3 6
        2 return None
        3 elif b | 4 5
        4 x = 1 | | x>6
        5 x = 2 | | x>6
        6 return x
        """,
    )


def test_loop_with_break_continue_and_else():
    check_graph(
        "a.py",
        """
        def f(rows):
            n = 0
            for key, value in rows:
                if key:
                    continue
                if value:
                    break
                n += 1
            else:
                n = -1
            return n
        """,
        """
        0 def f(rows) | 1 2 9 | rows>2
        1 n = 0 | | n>7 n>9
        2 for key, value in rows | 3 8 | key>3 value>5
        3 if key | 2 4 5
        4 continue
        5 if value | 2 6 7
        6 break
        7 n += 1 | | n>7 n>9
        8 n = -1 | | n>9
        9 return n
        """,
    )


def test_endless_loop():
    check_graph(
        "a.py",
        """
        def f(queue):
            while True:
                job = queue.get()
                if job:
                    run(job)
        """,
        """
        0 def f(queue) | 1 | queue>2
        1 while True | 2 3
        2 job = queue.get() | | job>3 job>4
        3 if job | 4
        4 run(job)
        """,
    )


def test_try():
    check_graph(
        "a.py",
        """
        def f(path):
            try:
                with open(path) as file:
                    text = file.read()
            except OSError as error:
                raise Failed(error)
            else:
                log(text)
            finally:
                close(path)
            return text
        """,
        """
        0 def f(path) | 1 7 | path>2 path>7
        1 try | 2 3 4 5 6
        2 with open(path) as file | | file>3
        3 text = file.read() | | text>6 text>8
        4 except OSError as error | | error>5
        5 raise Failed(error)
        6 log(text)
        7 close(path) | 8
        8 return text
        """,
    )


def test_match():
    check_graph(
        "a.py",
        """
        def f(x):
            match x:
                case [first, *rest]:
                    x = first + rest
                case _:
                    x = 0
            return x
        """,
        """
        0 def f(x) | 1 6 | x>1
        1 match x | 2 3 4 5
        2 case [first, *rest] | | first>3 rest>3
        3 x = first + rest | | x>6
        4 case _
        5 x = 0 | | x>6
        6 return x
        """,
    )


def test_updates_strings_fields_and_nested_functions():
    check_graph(
        "a.py",
        """
        def f(a, b):
            out = []
            out.append(g("a", b=h.a))
            out[0] = f"{a}"
            def inner(a):
                return a + b
            return inner, out
        """,
        """
        0 def f(a, b) | 1 2 3 4 5 | a>3 b>4
        1 out = [] | | out>2
        2 out.append(g("a", b=h.a)) | | out>3
        3 out[0] = f"{a}" | | out>5
        4 def inner(a) | | inner>5
        5 return inner, out
        """,
    )
