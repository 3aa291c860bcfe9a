// A GTP engine that plays the first empty cell, and misbehaves on request. Its arguments are KEY=VALUE:
//
//   name=TEXT     answer name with this
//   log=FILE      append each command to the file
//   dialect=benzene   no time_settings, and time_left with two arguments
//   dialect=strict    whole seconds only, and boardsize with one argument
//   swap=WORD     answer a first stone with this word, if swapping is allowed
//   fault=KIND    see misbehave(); it strikes at every genmove
//   once=FILE     ...or only if this file does not exist, which it then creates
//   after=N       ...and not in a process's first N genmoves
//   flood=1       write a megabyte to stderr before each reply
//   crlf=1        end lines with CRLF, and add a spare one after each reply

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace {

using Words = std::vector<std::string>;

class Mock {
  public:
    explicit Mock(const Words& arguments) {
        for (const std::string& argument : arguments) {
            const std::size_t equals = argument.find('=');
            options_[argument.substr(0, equals)] = argument.substr(equals + 1);
        }
    }

    void serve() {
        for (std::string line; std::getline(std::cin, line);) {
            if (!options_["log"].empty()) std::ofstream(options_["log"], std::ios::app) << line << "\n";
            if (!options_["flood"].empty()) std::cerr << std::string(1 << 20, 'x');
            Words words;
            std::istringstream stream(line);
            for (std::string word; stream >> word;) words.push_back(word);
            const std::string reply = answer(words);
            std::cout << reply << (options_["crlf"].empty() ? "\n\n" : "\r\n\r\n\r\n") << std::flush;
            if (words[0] == "quit") return;
        }
    }

  private:
    std::string answer(const Words& words) {
        const std::string& command = words[0];
        const bool benzene = options_["dialect"] == "benzene";
        const bool strict = options_["dialect"] == "strict";
        if (command == "name") return "= " + (options_["name"].empty() ? "mock" : options_["name"]);
        if (command == "list_commands") return benzene ? "= param_game\nparam_wolve" : "= param_game";
        if (command == "genmove") return genmove(words[1]);
        if (command == "play" && words[2] == "pass") return benzene ? "? invalid point" : "= ";
        if (command == "play") return stones_.insert(words[2]).second ? "= " : "? illegal move";
        if (command == "clear_board") stones_.clear();
        if (command == "param_game") may_swap_ = words[2] == "1";
        if (command == "boardsize") {
            if ((strict && words.size() > 2) || std::stoi(words[1]) > 13) return "? unacceptable size";
            columns_ = std::stoi(words[1]);
        }
        if (command == "time_settings" || command == "time_left") {
            if (benzene && words.size() > 3) return "? no";
            if (strict && (words[1] + words[2]).find('.') != std::string::npos) return "? syntax error";
        }
        return command == "unheard_of" ? "? unknown command" : "= ";
    }

    std::string genmove(const std::string& color) {
        if (fault_is_due()) {
            if (std::string reply = misbehave(options_["fault"]); !reply.empty()) return reply;
        }
        if (may_swap_ && color == "white" && stones_.size() == 1 && !options_["swap"].empty()) {
            return "= " + options_["swap"];
        }
        for (int i = 0;; ++i) {
            const std::string cell = static_cast<char>('a' + i % columns_) + std::to_string(i / columns_ + 1);
            if (stones_.insert(cell).second) return "= " + cell;
        }
    }

    bool fault_is_due() {
        if (options_["fault"].empty() || genmoves_++ < std::stoi("0" + options_["after"])) return false;
        if (options_["once"].empty()) return true;
        return !std::ifstream(options_["once"]) && std::ofstream(options_["once"]);
    }

    // Returns the reply, or nothing to go on and make a move.
    std::string misbehave(const std::string& kind) {
        if (kind == "slow") {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            return "";
        }
        if (kind == "exit") {
            std::cerr << "out of cheese\n";
            _exit(3);
        }
        if (kind == "signal") std::raise(SIGKILL);
        if (kind == "unfinished") std::cout << "= a1\n" << std::flush;
        while (kind == "hang" || kind == "unfinished") pause();
        while (kind == "endless") std::cout << "= " << std::string(4096, 'a') << "\n";
        if (kind == "occupied") return "= " + *stones_.begin();
        if (kind == "refuse") return "? cannot";
        if (kind == "chatter") return "thinking...\n= a1";
        if (kind == "binary") return "= \xff\xfe";
        return "= " + kind;
    }

    std::map<std::string, std::string> options_;
    std::set<std::string> stones_;
    int columns_ = 11;
    int genmoves_ = 0;
    bool may_swap_ = false;
};

}  // namespace

int main(int argc, char** argv) { Mock({argv + 1, argv + argc}).serve(); }
