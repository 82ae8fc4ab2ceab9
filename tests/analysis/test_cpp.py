from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.cpp",
        """
        7-21 class stock.Shelf: A row of items.
        11-11 method Shelf.Shelf
        13-13 method Shelf.~Shelf
        16-16 method Shelf.refill: Fetches more from the store room.
        19-19 method Shelf.operator[]
        20-20 method Shelf.operator bool
        23-26 method Shelf.refill
        28-28 class stock.Traits
        31-31 function stock.cheapest: The cheapest item, if there is one.
        36-36 method Till.last
        38-38 function TEST Shelf StartsEmpty
        40-40 function TEST_CASE a till adds up
        """,
    )


def test_range_for_and_exceptions():
    check_graph(
        "a.cpp",
        """
        int Shelf::f(const Map& map, int total = 0) {
            try {
                for (auto& [key, value] : map) {
                    if (!value) throw Missing(key);
                    total += value;
                }
            } catch (const Missing& error) {
                log(error);
            }
            return total;
        }
        """,
        """
        0 int Shelf::f(const Map& map, int total = 0) | 1 8 | map>2 total>5 total>8
        1 try | 2 6 7
        2 for (auto& [key, value] : map) | 3 | value>3 key>4 value>5
        3 if (!value) | 2 4 5 6 7
        4 throw Missing(key)
        5 total += value | | total>5 total>8
        6 catch (const Missing& error) | | error>7
        7 log(error)
        8 return total
        """,
    )


def test_a_lambda_stays_in_its_statement():
    check_graph(
        "a.cpp",
        """
        void f(int limit) {
            std::vector<int> out;
            auto keep = [&](int x) { if (x > limit) return; out.push_back(x); };
            each(keep);
            show(out);
        }
        """,
        """
        0 void f(int limit) | 1 2 3 4 | limit>2
        1 std::vector<int> out | | out>2
        2 auto keep = [&](int x) { if (x > limit) return; out.push_back(x); } | | keep>3 out>4
        3 each(keep)
        4 show(out)
        """,
    )
