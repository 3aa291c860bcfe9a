ziggurat_test(records
    SOURCES collection_test.cpp lists_and_links_test.cpp replay_test.cpp sgf_test.cpp strictness_test.cpp
    USES ziggurat_records)
