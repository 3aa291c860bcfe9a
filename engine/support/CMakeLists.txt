ziggurat_part(support SOURCES limits.cpp pages.cpp thread_pool.cpp USES Threads::Threads)
