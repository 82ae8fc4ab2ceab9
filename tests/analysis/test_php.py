from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.php",
        """
        10-14 function price: Looks up what an item costs.
        12-12 function price.rounded
        17-30 class Shelf: A row of items.
        20-20 method size.get
        23-23 method Shelf.__construct
        26-29 method Shelf.refill: Fetches more from the store room.
        32-35 class Stocked
        34-34 method Stocked.refill
        37-37 class Counts
        38-38 class Unit
        41-41 function filters.double
        44-46 function get /stock
        """,
    )


def test_branches_and_early_exit():
    check_graph(
        "a.php",
        """
        <?php function f($a, ...$b) {
            if (!$a) return null;
            elseif ($b) { $x = 1; }
            else $x = $a ?? throw new Bad();
            return $x;
        }
        """,
        """
        0 function f($a, ...$b) | 1 | a>1 b>3 a>5
        1 if (!$a) | 2 3
        2 return null
        3 elseif ($b) | 4 5 6
        4 $x = 1 | | x>6
        5 $x = $a ?? throw new Bad() | 6 | x>6
        6 return $x
        """,
    )


def test_loops():
    check_graph(
        "a.php",
        """
        <?php function f($rows) {
            $n = 0;
            foreach ($rows as $key => [$value]):
                if ($key) continue;
                if ($value) break;
                $n++;
            endforeach;
            do { $n -= 2; } while ($n > 5);
            return $n;
        }
        """,
        """
        0 function f($rows) | 1 2 8 9 10 | rows>2
        1 $n = 0 | | n>7 n>8
        2 foreach ($rows as $key => [$value]) | 3 | key>3 value>5
        3 if ($key) | 2 4 5
        4 continue
        5 if ($value) | 2 6 7
        6 break
        7 $n++ | | n>7 n>8
        8 $n -= 2 | | n>8 n>9 n>10
        9 while ($n > 5) | 8
        10 return $n
        """,
    )


def test_switch_falls_through():
    check_graph(
        "a.php",
        """
        <?php function f($x) {
            switch ($x) {
                case 1: $x = 2;
                case 2: note($x); break;
                default: $x = 0;
            }
            return $x;
        }
        """,
        """
        0 function f($x) | 1 9 | x>1 x>5 x>9
        1 switch ($x) | 2 3 4 5 6 7 8
        2 case 1
        3 $x = 2 | | x>5 x>9
        4 case 2
        5 note($x)
        6 break
        7 default
        8 $x = 0 | | x>9
        9 return $x
        """,
    )


def test_match():
    check_graph(
        "a.php",
        """
        <?php function f($x, $y) {
            return match ($x) {
                1, 2 => $y,
                default => throw new Bad($x),
            };
        }
        """,
        """
        0 function f($x, $y) | 1 | x>1 y>3 x>5
        1 match ($x) | 2 3 4 5 6
        2 1, 2 =>
        3 $y | | value>6
        4 default =>
        5 throw new Bad($x)
        6 return
        """,
    )


def test_try():
    check_graph(
        "a.php",
        """
        <?php function f($path) {
            try {
                $text = read($path);
            } catch (Failed $e) {
                exit($e);
            } finally {
                close($path);
            }
            return $text;
        }
        """,
        """
        0 function f($path) | 1 5 | path>2 path>5
        1 try | 2 3 4
        2 $text = read($path) | | text>6
        3 catch (Failed $e) | | e>4
        4 exit($e)
        5 close($path) | 6
        6 return $text
        """,
    )


def test_updates_strings_and_closures():
    check_graph(
        "a.php",
        """
        <?php function f($count, $b) {
            [$out, 'count' => $c] = count('count', count: $d->count);
            $out[] = "count $b";
            $out->add($c, $count);
            each(function ($b) { if ($b) return; });
            return $out;
        }
        """,
        """
        0 function f($count, $b) | 1 2 3 4 5 | b>2 count>3 b>4
        1 [$out, 'count' => $c] = count('count', count: $d->count) | | out>2 c>3
        2 $out[] = "count $b" | | out>3
        3 $out->add($c, $count) | | out>5
        4 each(function ($b) { if ($b) return; })
        5 return $out
        """,
    )


def test_break_counts_levels():
    check_graph(
        "a.php",
        """
        <?php function f($rows) {
            foreach ($rows as $row) {
                while (more()) {
                    if ($row) break 2;
                }
                skip();
            }
            done();
        }
        """,
        """
        0 function f($rows) | 1 6 | rows>1
        1 foreach ($rows as $row) | 2 | row>3
        2 while (more()) | 1 3 5
        3 if ($row) | 2 4
        4 break 2
        5 skip()
        6 done()
        """,
    )
