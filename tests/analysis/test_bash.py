from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.bats",
        """
        7-9 function price: Looks up a price.
        11-14 function shop::open
        12-12 function shop::open.unlock
        16-18 function in_store
        20-22 function a pear has a price
        """,
    )


def test_branches():
    check_graph(
        "a.sh",
        """
        f() {
          local name="$1" size
          [ -n "$name" ] || { echo name; return 1; }
          if [ -d "$name" ]; then
            size=0
          elif big "${name}"; then
            size=9
          else
            log size
            exit 2
          fi
          echo "$size"
        }
        """,
        """
        0 f() | 1 2
        1 local name="$1" size | | name>2 name>5 name>7
        2 [ -n "$name" ] || | 3 4 5
        3 echo name
        4 return 1
        5 if [ -d "$name" ]; then | 6 7 11
        6 size=0 | | size>11
        7 elif big "${name}"; then | 8 9 10 11
        8 size=9 | | size>11
        9 log size
        10 exit 2
        11 echo "$size"
        """,
    )


def test_loops():
    check_graph(
        "a.sh",
        """
        f() {
          for file in *; do
            while read -r line; do
              [ "$line" ] || continue
              if bad "$line"; then break 2; fi
              all+="$line"
            done
            log "$file"
          done
        }
        """,
        """
        0 f() | 1
        1 for file in * | 2 | file>7
        2 while read -r line | 1 3 7 | line>3 line>4 line>6
        3 [ "$line" ] || continue | 2 4
        4 if bad "$line"; then | 2 5 6
        5 break 2
        6 all+="$line"
        7 log "$file"
        """,
    )


def test_case():
    check_graph(
        "a.sh",
        """
        f() {
          case "$1" in
            a) x=1 ;&
            b) y=$x ;;
            *) y=0 ;;
          esac
          echo "$y"
        }
        """,
        """
        0 f() | 1 8
        1 case "$1" in | 2 3 4 5 6 7
        2 a)
        3 x=1 | | x>5
        4 b)
        5 y=$x | | y>8
        6 *)
        7 y=0 | | y>8
        8 echo "$y"
        """,
    )
