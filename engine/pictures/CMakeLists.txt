ziggurat_part(pictures
    SOURCES canvas.cpp diagrams.cpp scenes.cpp spider.cpp strategy_page.cpp viewer.cpp
    USES ziggurat_kernel ziggurat_strategy
    PRIVATE absl::str_format)
ziggurat_embed(ziggurat_pictures strategy_page.html viewer.html)
target_compile_options(ziggurat_pictures PRIVATE -O1)
