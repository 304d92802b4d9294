/// The firm's name and logo, for the public site, clients' galleries and progress reports.
public struct Letterhead: Codable, Hashable, Sendable {
    public var firm: String
    @Nullable public var logoURL: String?

    package init(firm: String, logoURL: String?) {
        self.firm = firm
        self.logoURL = logoURL
    }

    private enum CodingKeys: String, CodingKey {
        case firm
        case logoURL = "logo_url"
    }
}

public struct LetterheadEdit: Codable, Hashable, Sendable {
    public var firm: String

    public init(firm: String) {
        self.firm = firm
    }
}

extension API {
    private static let letterheadPath: PathTemplate = "\(prefix: projectPath)/letterhead"
    private static let logoPath: PathTemplate = "\(prefix: letterheadPath)/logo"

    public static let letterhead = Endpoint<NoBody, Letterhead>(
        "getLetterhead", .get, letterheadPath, "The firm's name and logo. For members.")
    public static let editLetterhead = Endpoint<LetterheadEdit, Letterhead>(
        "editLetterhead", .put, letterheadPath, "Sets the firm's name. For owners.")
    public static let logo = Endpoint<NoBody, PictureBytes>(
        "getLogo", .get, logoPath, "The logo, as a JPEG.")
    public static let setLogo = Endpoint<FileBytes, Letterhead>(
        "setLogo", .put, logoPath, "Sets the logo from a picture of up to 10 MB. For owners.")
    public static let removeLogo = Endpoint<NoBody, NoBody>(
        "removeLogo", .delete, logoPath, "Removes the logo. For owners.")
}
