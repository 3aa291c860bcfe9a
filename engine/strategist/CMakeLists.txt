ziggurat_part(strategist
    SOURCES fewer_patterns.cpp goals.cpp library.cpp local_patterns.cpp maker.cpp offers.cpp
        shape.cpp simplify.cpp subgoals.cpp tiles.cpp trivial.cpp workshop.cpp
    USES ziggurat_checker ziggurat_solving absl::flat_hash_map absl::flat_hash_set
    PRIVATE ziggurat_text)
