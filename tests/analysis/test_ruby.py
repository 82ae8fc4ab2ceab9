from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.rb",
        """
        3-28 class Shop
        5-27 class Shop.Shelf: A row of items.
        10-12 method Shelf.from: Makes one from a list.
        14-14 method Shelf.full?
        16-18 method Shelf.size=
        20-20 method Shelf.tidy
        23-25 method Shelf.empty
        30-30 function DOUBLE
        32-36 function describe a shelf
        33-35 function describe a shelf.it starts empty
        """,
    )


def test_modifiers_and_branches():
    check_graph(
        "a.rb",
        """
        def f(a, b: 1)
          return unless a
          x, y = a
          size = if x
            b
          elsif y
            raise Bad, "y"
          else
            0
          end
          @size = size
        end
        """,
        """
        0 def f(a, b: 1) | 1 | a>1 a>3 b>5
        1 unless a | 2 3 4
        2 return
        3 x, y = a | | x>4 y>6
        4 if x | 5 6 9 10
        5 b | | size>9
        6 elsif y | 7 8 9 10
        7 raise Bad, "y"
        8 0 | | size>9
        9 size = | | size>10
        10 @size = size
        """,
    )


def test_a_do_block_is_a_loop():
    check_graph(
        "a.rb",
        """
        def f(rows)
          out = []
          rows.each do |key, value|
            next if key
            break if value
            out << value
          end
          out.map { |x| x }
        end
        """,
        """
        0 def f(rows) | 1 2 8 | rows>2
        1 out = [] | | out>7 out>8
        2 rows.each do |key, value| | 3 | key>3 value>5 value>7
        3 if key | 2 4 5
        4 next
        5 if value | 2 6 7
        6 break
        7 out << value | | out>7 out>8
        8 out.map { |x| x }
        """,
    )


def test_rescue_without_begin():
    check_graph(
        "a.rb",
        """
        def f(path)
          text = read(path)
          parse(text)
        rescue IOError => error
          warn error
        ensure
          close(path)
        end
        """,
        """
        0 def f(path) | 1 2 3 4 5 | path>1 path>5
        1 text = read(path) | | text>2
        2 parse(text)
        3 rescue IOError => error | | error>4
        4 warn error
        5 close(path)
        """,
    )


def test_begin_and_case():
    check_graph(
        "a.rb",
        """
        def f(x)
          begin
            x = load(x)
          rescue
            return
          else
            log(x)
          end
          case x
          when 1 then x += 1
          else x = 0
          end
          x
        end
        """,
        """
        0 def f(x) | 1 | x>2
        1 begin | 2 3 4 5 6 10
        2 x = load(x) | | x>5 x>6 x>8
        3 rescue
        4 return
        5 log(x)
        6 case x | 7 8 9
        7 when 1
        8 x += 1 | | x>10
        9 x = 0 | | x>10
        10 x
        """,
    )
