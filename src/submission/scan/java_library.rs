//! The classes of the Java packages that students import with a wildcard.

const PACKAGES: [(&str, &str); 3] = [
    (
        "java.util",
        "AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSequentialList AbstractSet \
         ArrayDeque ArrayList Arrays Base64 BitSet Calendar Collection Collections Comparator \
         ConcurrentModificationException Currency Date Deque Dictionary DoubleSummaryStatistics \
         EmptyStackException EnumMap EnumSet Enumeration Formatter GregorianCalendar HashMap HashSet \
         Hashtable HexFormat IdentityHashMap InputMismatchException IntSummaryStatistics Iterator \
         LinkedHashMap LinkedHashSet LinkedList List ListIterator Locale LongSummaryStatistics Map \
         NavigableMap NavigableSet NoSuchElementException Objects Optional OptionalDouble OptionalInt \
         OptionalLong PrimitiveIterator PriorityQueue Properties Queue Random RandomAccess Scanner \
         SequencedCollection SequencedMap SequencedSet Set SortedMap SortedSet Spliterator Spliterators \
         SplittableRandom Stack StringJoiner StringTokenizer TimeZone Timer TimerTask TreeMap TreeSet \
         UUID Vector WeakHashMap",
    ),
    (
        "java.io",
        "BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream \
         ByteArrayOutputStream CharArrayReader CharArrayWriter Closeable Console DataInputStream \
         DataOutputStream EOFException File FileDescriptor FileInputStream FileNotFoundException \
         FileOutputStream FileReader FileWriter IOException InputStream InputStreamReader \
         LineNumberReader ObjectInputStream ObjectOutputStream OutputStream OutputStreamWriter \
         PrintStream PrintWriter PushbackInputStream PushbackReader RandomAccessFile Reader Serializable \
         StreamTokenizer StringReader StringWriter UncheckedIOException UnsupportedEncodingException Writer",
    ),
    ("java.math", "BigDecimal BigInteger MathContext RoundingMode"),
];

pub fn is_known(package: &str) -> bool {
    PACKAGES.iter().any(|(name, _)| *name == package)
}

pub fn has(package: &str, class: &str) -> bool {
    PACKAGES
        .iter()
        .any(|(name, classes)| *name == package && classes.split(' ').any(|known| known == class))
}
