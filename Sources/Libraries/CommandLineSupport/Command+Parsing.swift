extension Command {
    /// Matches a command line with a command and its options.
    ///
    /// - Parameter arguments: The arguments, without the program's name.
    public func parse(_ arguments: [String], environment: [String: String] = [:]) throws(UsageError) -> Invocation {
        try parse(arguments[...], path: name, environment: environment)
    }

    var subcommandList: String { subcommands.map(\.name).joined(separator: ", ") }

    private func parse(
        _ arguments: ArraySlice<String>, path: String, environment: [String: String]
    ) throws(UsageError) -> Invocation {
        var invocation = Invocation(path: path, command: self, environment: environment)
        if !subcommands.isEmpty, let word = arguments.first, !word.hasPrefix("-") {
            if word == "help" {
                return try parse(arguments.dropFirst() + ["--help"], path: path, environment: environment)
            }
            guard let subcommand = subcommands.first(where: { $0.name == word }) else {
                throw invocation.usageError("“\(word)” is not a command. Choose from: \(subcommandList)")
            }
            return try subcommand.parse(arguments.dropFirst(), path: "\(path) \(word)", environment: environment)
        }
        // `--help` wins over any other mistake in the arguments.
        if arguments.prefix(while: { $0 != "--" }).contains(where: ["--help", "-h"].contains) {
            invocation.optionValues[Option.help.name] = []
            return invocation
        }
        try invocation.read(arguments)
        try invocation.requireCompleteness()
        return invocation
    }
}

extension Invocation {
    fileprivate mutating func read(_ arguments: ArraySlice<String>) throws(UsageError) {
        var rest = arguments
        while let word = rest.popFirst(), word != "--" {
            if word.hasPrefix("-"), word != "-" {
                try readOption(word, followedBy: &rest)
            } else {
                operands.append(word)
            }
        }
        operands += rest
    }

    private mutating func readOption(_ word: String, followedBy rest: inout ArraySlice<String>) throws(UsageError) {
        let (spelling, attached) = word.splitAtEqualsSign()
        guard let option = command.options.first(where: { "--\($0.name)" == spelling }) else {
            throw usageError("there is no option \(spelling)")
        }
        guard let valueName = option.valueName else {
            guard attached == nil else { throw usageError("\(spelling) takes no value") }
            optionValues[option.name] = []
            return
        }
        guard !isSet(option) || option.occurrence == .repeated else { throw usageError("give \(spelling) only once") }
        guard let value = attached ?? (rest.first?.hasPrefix("--") == false ? rest.popFirst() : nil) else {
            throw usageError("\(spelling) must be followed by \(valueName)")
        }
        optionValues[option.name, default: []].append(value)
    }

    fileprivate func requireCompleteness() throws(UsageError) {
        switch (command.operands, operands.count) {
        case (.one(let name), 0), (.oneOrMore(let name), 0): throw usageError("\(name) is missing")
        case (.none, 1...): throw usageError("“\(operands[0])” was not expected")
        case (.one, 2...): throw usageError("“\(operands[1])” was not expected")
        default: break
        }
        for option in command.options where option.occurrence == .required && !isSet(option) && self[option] == nil {
            throw usageError("\(option.synopsis) is missing")
        }
    }
}

extension String {
    /// Splits at the first `=`. The value is nil if there is none.
    public func splitAtEqualsSign() -> (key: String, value: String?) {
        guard let sign = unicodeScalars.firstIndex(of: "=") else { return (self, nil) }
        return (String(unicodeScalars[..<sign]), String(unicodeScalars[sign...].dropFirst()))
    }
}
