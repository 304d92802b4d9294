extension StringProtocol {
    /// Whether this host could be in the public DNS: it is no IP address, single word or name for a local network.
    package var isPublicDomainName: Bool {
        let local = ["local", "localhost", "localdomain", "internal", "lan", "home", "corp", "arpa"]
        let labels = lowercased().split(separator: ".").map(String.init)
        guard labels.count > 1, let last = labels.last, last.first?.isLetter == true, !contains(":") else {
            return false
        }
        return !(local + ["test", "example", "invalid"]).contains(last)
    }
}
