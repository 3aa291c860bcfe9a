ziggurat_part(support SOURCES limits.cpp pages.cpp USES Threads::Threads)
