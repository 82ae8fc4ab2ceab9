from tests.analysis.check import check_graph, check_units, units_of


def test_units():
    check_units(
        "sample.m",
        """
        5-8 class Size
        11-13 function price: Looks up a price.
        15-18 class Counted
        17-17 method Counted.count: Counts the goods.
        21-24 class Shelf: Holds the goods.
        28-30 method Shelf.empty
        33-35 method Shelf.refill from: Fetches more from the store room.
        40-42 method NSString.shout
        """,
    )


def test_messages_loops_and_handlers():
    check_graph(
        "a.m",
        """
        @implementation Shelf
        - (int)fill:(NSArray *)rows with:(Box *)box {
            for (Row *row in rows) {
                if (row.skip) continue;
                [box add:row rows:1];
            }
            @try {
                @synchronized(self) { [self keep:box]; }
            } @catch (NSException *e) {
                @throw e;
            } @finally {
                later(^{ return; });
            }
            return box.size;
        }
        @end
        """,
        """
        0 - (int)fill:(NSArray *)rows with:(Box *)box | 1 5 10 | rows>1 box>4 box>7 box>11
        1 for (Row *row in rows) | 2 | row>2 row>4
        2 if (row.skip) | 3 4
        3 continue
        4 [box add:row rows:1] | | box>4 box>7 box>11
        5 @try | 6 7 8 9
        6 @synchronized(self)
        7 [self keep:box]
        8 @catch (NSException *e) | | e>9
        9 @throw e
        10 later(^{ return; }) | 11
        11 return box.size
        """,
    )


def test_a_projects_own_macros_hide_no_definition():
    code = """
        /// Holds the goods.
        SHOP_EXPORT @interface Shelf : NSObject
        @property (readonly) SHOP_COUNT size SHOP_DIRECT;
        @end

        #ifndef TESTING
        SHOP_DIRECT_MEMBERS
        #endif
        @implementation Shelf
        - (void)refill NS_SWIFT_NAME(refill(_:)) SHOP_DIRECT {
            [NSURL fileURLWithPath:path isDirectory:NO];
        }
        @end
        """
    units = [unit for unit in units_of("a.m", code) if unit.kind != "module"]
    assert [(unit.container, unit.name, unit.summary) for unit in units] == [
        (None, "Shelf", "Holds the goods."),
        ("Shelf", "size", ""),
        ("Shelf", "refill", ""),
    ]
