import CommandLineSupport
import Database
import Foundation
import Postgres
import Recognition
import S3
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

// Options shared by several commands.
extension Option {
    static let data = Option("data", value: "DIR", "The server's data folder.", default: "./data")
        .orVariable()
    static let database = Option(
        "database", value: "URL",
        "PostgreSQL instead of SQLite: postgres://USER@HOST/NAME. Set the password as PGPASSWORD."
    ).orVariable()
    static let storage = Option(
        "storage", value: "URL",
        "A bucket for the files: s3://BUCKET/FOLDER?endpoint=URL&region=NAME. The key comes from AWS's variables or credentials file."
    ).orVariable()
    static let store: [Option] = [.data, .database, .storage]
    static let models = Option(
        "models", value: "DIR", "The folder of the recognition models, if it is not “models” in the data folder."
    ).orVariable()
    static let publicURL = Option(
        "public-url", value: "URL", "The address that people use to reach the server."
    ).orVariable()
    static let passwordStdin = Option("password-stdin", "Read the password from the first line of standard input.")

    func orVariable() -> Option { orVariable(prefix: "TRIGPOINT") }
}

extension Invocation {
    func dataFolder() throws -> String {
        try value(.data, mustBe: "a folder") { $0.isEmpty ? nil : $0 } ?? ""
    }

    /// Returns the folder of the models. `make build` links one beside the program.
    func modelFolder() throws -> ModelFolder {
        let (inData, beside) = (try "\(dataFolder())/models", "\(Bundle.main.bundlePath)/models")
        return ModelFolder(path: text(.models) ?? [inData, beside].first(where: FileSystem.exists) ?? inData)
    }

    /// Returns the store that the options name. Errors never quote the URLs, which can contain a password.
    func storeLocation() throws -> StoreLocation {
        var location = StoreLocation(dataFolder: try dataFolder())
        if let url = text(.database) {
            location.database = .postgres(url: url)
            guard location.database != nil else {
                throw usageError("--database must be a URL such as postgres://USER@HOST/NAME")
            }
        }
        if let url = text(.storage) {
            do { location.bucket = try BucketAddress(url: url, environment: environment) } catch {
                throw usageError("--storage \(error)")
            }
        }
        return location
    }

    /// Returns the option's value, or nil if it is missing or empty.
    func text(_ option: Option) -> String? { self[option].flatMap { $0.isEmpty ? nil : $0 } }

    func parsed<Value: ParameterValue>(_ option: Option) throws(UsageError) -> Value? {
        try value(option, mustBe: Value.expectation) { Value($0) }
    }

    /// Returns the option's value as an HTTP or HTTPS URL, or nil if it is missing or empty.
    func address(_ option: Option) throws -> URL? {
        guard self[option]?.isEmpty == false else { return nil }
        return try value(option, mustBe: "an address such as https://photos.example.org") { text in
            guard let url = URL(string: text), ["http", "https"].contains(url.scheme?.lowercased()),
                url.host?.isEmpty == false, url.user == nil, url.query == nil, url.fragment == nil
            else { return nil }
            return url
        }
    }

    /// Reads a password from standard input or the terminal. It is never an argument, which other users could see.
    func password() throws -> String {
        guard isSet(.passwordStdin) || Terminal.isInteractive else {
            throw usageError("there is no terminal to ask for the password on; pipe it in with --password-stdin")
        }
        guard let password = isSet(.passwordStdin) ? readLine() : Terminal.askSecretly("Password: "), !password.isEmpty
        else { throw Failure("no password was given") }
        return password
    }

    /// Returns Trigpoint's folder under one of the XDG base directories, or nil if there is no home folder.
    func userFolder(_ variable: String, else pathInHome: String) -> String? {
        let candidates = [
            environment[variable], environment["HOME"].flatMap { $0.isEmpty ? nil : "\($0)/\(pathInHome)" },
        ]
        return candidates.compactMap(\.self).first { $0.hasPrefix("/") }.map { "\($0)/trigpoint" }
    }
}
