from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.pm",
        """
        7-10 function Shop::Shelf.price: Looks up a price.
        18-20 function Shop::Shelf.refill: Fetches more from the store room.
        22-22 function Shop::Shelf.twice
        25-25 function Shop::Store.take
        28-31 class Shop::Shelf.Counter
        30-30 method Counter.bump
        33-35 function Shop::Shelf.subtest starts empty
        """,
    )


def test_branches():
    check_graph(
        "a.pl",
        """
        sub f {
            my ($a, $t) = @_;
            my $x = 0;
            if ($a) { $x = 1 }
            elsif ($t) { die "a $x" }
            else { $t->{x} = $x }
            $t->push(a => $x);
            return unless $t;
            save($t) or return;
            done();
        }
        """,
        """
        0 sub f | 1 2 3
        1 my ($a, $t) = @_ | | a>3 t>5 t>7 t>8
        2 my $x = 0 | | x>6 x>7 x>8
        3 if ($a) | 4 5 8 9
        4 $x = 1 | | x>8
        5 elsif ($t) | 6 7 8 9
        6 die "a $x"
        7 $t->{x} = $x | | t>8
        8 $t->push(a => $x) | | t>9 t>11
        9 unless $t | 10 11
        10 return
        11 save($t) or return | 12
        12 done()
        """,
    )


def test_loops_and_arrays():
    check_graph(
        "a.pl",
        """
        sub f ($limit) {
            my @rows = load();
            OUTER: for my $row (@rows) {
                while (1) {
                    next OUTER if $row > $limit;
                    last;
                }
                push @rows, map { $_ + 1 } @$row;
            }
            do { $limit-- } while $limit > $rows[0];
        }
        """,
        """
        0 sub f ($limit) | 1 2 8 9 | limit>4 limit>8
        1 my @rows = load() | | @rows>2 @rows>7 rows>9
        2 for my $row (@rows) | 3 4 | row>4 row>7
        3 while (1)
        4 if $row > $limit | 5 6 7
        5 next OUTER
        6 last
        7 push @rows, map { $_ + 1 } @$row | | @rows>2 @rows>7
        8 $limit-- | | limit>8 limit>9
        9 while $limit > $rows[0] | 8
        """,
    )


def test_handlers():
    check_graph(
        "a.pl",
        """
        sub f ($a) {
            try { go($a) }
            catch ($e) { warn $e }
            eval { go($a); 1 } or do { retry($a) };
            done();
        }
        """,
        """
        0 sub f ($a) | 1 5 7 | a>2 a>5 a>6
        1 try | 2 3 4
        2 go($a)
        3 catch ($e) | | e>4
        4 warn $e
        5 eval { go($a); 1 } or | 6
        6 retry($a)
        7 done()
        """,
    )
