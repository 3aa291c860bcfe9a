#pragma once

#include <string>

// What must hold for any bytes at all. Each returns the promise that was broken, or an empty string.
// libFuzzer drives these through main.cpp, and kept_inputs_test.cpp runs them among the tests.
namespace ziggurat::fuzz {

// Whatever is read as a game survives being written in each format and read again.
std::string check_records(const std::string& bytes);

// Each request gets one reply, framed as GTP demands.
std::string check_protocol(const std::string& bytes);

// A command that fails changes nothing, and the game that results can be saved and loaded.
std::string check_commands(const std::string& bytes);

// Each line of `ziggurat api` is answered in JSON, and each task ends in one reply.
std::string check_queries(const std::string& bytes);

}  // namespace ziggurat::fuzz
