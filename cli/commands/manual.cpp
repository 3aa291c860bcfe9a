// `ziggurat manual`: the man page, made from the tables of subcommands, flags and GTP commands.

#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <iostream>

#include "cli/subcommands.h"
#include "gtp/commands/commands.h"

namespace ziggurat::cli {
namespace {

constexpr const char* kManualStart = R"(.TH ZIGGURAT 6 "" "ziggurat )" ZIGGURAT_VERSION R"(" "Games Manual"
.SH NAME
ziggurat \- a Hex engine and solver
.SH SYNOPSIS
.B ziggurat
.RI [ COMMAND ]\ [ FLAGS ]
.SH DESCRIPTION
.B ziggurat
plays, analyses and solves Hex on boards up to 19x19.
With no command it speaks the Go Text Protocol on stdin and stdout, for HexGui and for match runners.
For a game in the terminal, run
.BR "ziggurat play \-\-level 3" .
.SH COMMANDS
)";

constexpr const char* kManualEnd = R"(.SH EXIT STATUS
.TP
0
Success.
.TP
1
A strategy was rejected, or some games were skipped.
.TP
2
A mistake in the arguments or the input, named on stderr.
.TP
3
A limit ended the work before the answer was known.
.SH SEE ALSO
The pages in
.IR share/doc/ziggurat ,
under the prefix where the program is installed.
)";

// As one line of text, which cannot pass for a request.
std::string roff(const std::string& text) {
    return "\\&" + absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}});
}

std::string man_item(const std::string& term, const std::string& arguments, const std::string& help) {
    return absl::StrFormat(".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(term), roff(arguments), roff(help));
}

}  // namespace

absl::StatusOr<int> manual(const CommandLine&) {
    std::cout << kManualStart;
    for (const Subcommand& subcommand : subcommands()) {
        std::cout << ".SS ziggurat " << subcommand.name << subcommand.operands << "\n"
                  << roff(subcommand.summary) << "\n";
        for (const Flag& flag : subcommand.flags()) {
            std::cout << man_item("--" + flag.name,
                                  flag.implied_value ? "[" + flag.placeholder + "]" : flag.placeholder,
                                  flag.help);
        }
    }
    std::cout << ".SH GTP COMMANDS\n";
    for (const gtp::Command& command : gtp::commands())
        std::cout << man_item(command.name, command.usage, command.help);
    std::cout << kManualEnd;
    return 0;
}

}  // namespace ziggurat::cli
