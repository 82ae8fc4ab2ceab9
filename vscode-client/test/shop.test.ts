/** The tests that search one folder. They share a window, since starting one takes a while. */

import "./shop/search";
import "./shop/preview";
import "./shop/view";
import "./shop/hints";
