//! The names of the C and C++ libraries that students use, and the headers that provide each.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Each row has the headers that provide its names, the usual one first. A header also provides what its own interface
/// needs, as `<map>` does `pair`. Names that nearly every header provides, such as `size_t`, `NULL` and `move`, are absent.
const CPP: &[(&str, &str)] = &[
    (
        "algorithm",
        "adjacent_find all_of any_of binary_search clamp copy copy_backward copy_if copy_n count count_if equal \
         equal_range fill fill_n find find_end find_first_of find_if find_if_not for_each generate generate_n includes \
         inplace_merge is_heap is_permutation is_sorted lexicographical_compare lower_bound make_heap max max_element \
         merge min min_element minmax minmax_element mismatch next_permutation none_of nth_element partial_sort \
         partition partition_point pop_heap prev_permutation push_heap random_shuffle remove_if replace replace_if \
         reverse reverse_copy rotate search set_difference set_intersection set_symmetric_difference set_union shuffle \
         sort sort_heap stable_partition stable_sort swap_ranges transform unique upper_bound",
    ),
    ("numeric", "accumulate adjacent_difference gcd inner_product iota lcm partial_sum reduce"),
    ("vector queue", "vector"),
    ("deque queue stack", "deque"),
    ("queue", "queue priority_queue"),
    ("stack", "stack"),
    ("list", "list"),
    ("forward_list", "forward_list"),
    ("array", "array"),
    ("bitset", "bitset"),
    ("map", "map multimap"),
    ("set", "set multiset"),
    ("unordered_map", "unordered_map unordered_multimap"),
    ("unordered_set", "unordered_set unordered_multiset"),
    ("utility algorithm map set unordered_map unordered_set tuple", "pair make_pair"),
    (
        "utility algorithm string vector deque list map set unordered_map unordered_set queue stack array",
        "swap",
    ),
    ("tuple", "tuple make_tuple tie"),
    ("optional", "optional make_optional"),
    ("functional", "function bind"),
    ("functional algorithm queue map set", "less greater less_equal greater_equal"),
    ("functional string string_view unordered_map unordered_set", "hash"),
    ("memory", "unique_ptr shared_ptr weak_ptr make_unique make_shared"),
    ("limits", "numeric_limits"),
    ("sstream", "stringstream istringstream ostringstream"),
    ("fstream", "fstream ifstream ofstream"),
    ("iomanip", "setprecision setw setfill"),
    (
        "random",
        "mt19937 mt19937_64 random_device uniform_int_distribution uniform_real_distribution",
    ),
    (
        "stdexcept",
        "runtime_error logic_error invalid_argument out_of_range length_error overflow_error",
    ),
];

/// As [`CPP`], for the names that need no `std::`. Each header stands for its twin too, as `cmath` does for `math.h`.
const C: &[(&str, &str)] = &[
    (
        "cmath",
        "ceil cos exp fabs floor fmax fmin fmod hypot llround log log10 log2 lround pow round sin sqrt sqrtl tan",
    ),
    ("cstdlib cmath", "abs"),
    (
        "cstdlib",
        "atof atoi atol atoll bsearch calloc exit free labs llabs malloc qsort rand realloc srand strtol strtoll",
    ),
    (
        "cstdio",
        "fgets fopen fprintf fread fscanf fwrite getchar printf putchar puts scanf snprintf sprintf sscanf",
    ),
    (
        "cstring",
        "memcmp memcpy memmove memset strcat strchr strcmp strcpy strlen strncmp strncpy strstr strtok",
    ),
    ("cctype locale", "isalnum isalpha isdigit islower isspace isupper tolower toupper"),
    ("cassert", "assert"),
    ("climits", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN ULLONG_MAX"),
    ("cfloat", "DBL_MAX DBL_MIN FLT_MAX FLT_MIN"),
];

/// Where a name of the library comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Origin {
    headers: &'static str,
    /// Whether a program reaches it only through `std`.
    pub is_in_std: bool,
}

impl Origin {
    /// The name as the table has it, and its origin.
    pub fn of(name: &str) -> Option<(&'static str, Self)> {
        static ALL: LazyLock<HashMap<&str, Origin>> = LazyLock::new(|| {
            let rows = CPP.iter().map(|row| (row, true)).chain(C.iter().map(|row| (row, false)));
            rows.flat_map(|(&(headers, names), is_in_std)| {
                names.split(' ').map(move |name| (name, Origin { headers, is_in_std }))
            })
            .collect()
        });
        ALL.get_key_value(name).map(|(name, origin)| (*name, *origin))
    }

    /// The header to include for it, in C or in C++.
    pub fn header(self, is_c: bool) -> String {
        let usual = self.headers.split(' ').next().unwrap_or_default();
        self.twin(usual).filter(|_| is_c).unwrap_or_else(|| usual.to_owned())
    }

    /// Whether `header` provides it.
    pub fn is_in(self, header: &str) -> bool {
        let is_it = |own: &str| own == header || self.twin(own).is_some_and(|twin| twin == header);
        header == "bits/stdc++.h" || self.headers.split(' ').any(is_it)
    }

    fn twin(self, header: &str) -> Option<String> {
        header.strip_prefix('c').filter(|_| !self.is_in_std).map(|stem| format!("{stem}.h"))
    }
}
