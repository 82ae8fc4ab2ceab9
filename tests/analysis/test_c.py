from tests.analysis.check import check_graph, check_units


def test_units():
    check_units(
        "sample.c",
        """
        6-8 class shelf_t: A row of items.
        10-10 class till
        16-16 function shop_open: Opens the shop.
        20-20 function DEARER: The larger of two prices.
        22-25 function labels
        28-33 function on_signal
        37-37 function count: Counts the cash.
        40-42 function TEST_IMPL opens_late
        """,
    )


def test_goto():
    check_graph(
        "a.c",
        """
        int f(char *path) {
            int err = 0;
        retry:
            err = open(path);
            if (err == BUSY) goto retry;
            if (err) goto out;
            use(path);
        out:
            return err;
        }
        """,
        """
        0 int f(char *path) | 1 2 3 5 8 | path>2 path>7
        1 int err = 0
        2 err = open(path) | | err>3 err>5 err>8
        3 if (err == BUSY) | 2 4
        4 goto retry
        5 if (err) | 6 7
        6 goto out
        7 use(path)
        8 return err
        """,
    )


def test_switch_falls_through():
    check_graph(
        "a.c",
        """
        void f(int kind, struct box *box) {
            switch (kind) {
            case 1:
                box->size = 1;
            case 2:
                kind++;
                break;
            default:
                return;
            }
            show(box, kind);
        }
        """,
        """
        0 void f(int kind, struct box *box) | 1 | kind>1 box>3 kind>5 box>9
        1 switch (kind) | 2 3 4 5 6 7 8 9
        2 case 1
        3 box->size = 1 | | box>9
        4 case 2
        5 kind++ | | kind>9
        6 break
        7 default
        8 return
        9 show(box, kind)
        """,
    )


def test_loops():
    check_graph(
        "a.c",
        """
        int f(int n, int a[]) {
            int i = 9, sum = 0;
            for (i = 0; i < n; i++) {
                if (!a[i]) continue;
                sum += a[i];
            }
            do n--; while (n);
            list_foreach(item, a) {
                use(sum);
            }
            return sum;
        }
        """,
        """
        0 int f(int n, int a[]) | 1 2 6 7 8 10 | n>2 a>3 a>5 n>6 a>8
        1 int i = 9, sum = 0 | | sum>5 sum>9 sum>10
        2 for (i = 0; i < n; i++) | 3 | i>3 i>5
        3 if (!a[i]) | 4 5
        4 continue
        5 sum += a[i] | | sum>5 sum>9 sum>10
        6 n-- | | n>6 n>7
        7 while (n) | 6
        8 list_foreach(item, a) | 9
        9 use(sum)
        10 return sum
        """,
    )


def test_conditional_compilation_is_a_branch():
    check_graph(
        "a.c",
        """
        int f(void) {
            int fd;
        #if defined(A)
            fd = a();
        #elif B
            fd = b();
        #else
            fd = -1;
        #endif
            return fd;
        }
        """,
        """
        0 int f(void) | 1 2 7
        1 int fd
        2 #if defined(A) | 3 4
        3 fd = a() | | fd>7
        4 #elif B | 5 6
        5 fd = b() | | fd>7
        6 fd = -1 | | fd>7
        7 return fd
        """,
    )
