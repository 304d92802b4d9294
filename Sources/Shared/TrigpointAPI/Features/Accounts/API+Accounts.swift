extension API {
    public static let setUp = Endpoint<SetUpRequest, Session>(
        "setUp", .post, "\(prefix: root)/set-up", statuses: [201],
        "Creates the first admin, with the secret from the link that the server printed.")

    public static let signIn = Endpoint<SignInRequest, Session>(
        "signIn", .post, "\(prefix: root)/session", statuses: [201], "Signs in by user name or e-mail address.")
    public static let currentUser = Endpoint<NoBody, User>(
        "checkSignIn", .get, "\(prefix: root)/session", "Checks a sign-in or token, and says whose it is.")
    public static let signOut = Endpoint<NoBody, NoBody>(
        "signOut", .delete, "\(prefix: root)/session", "Ends the sign-in, or revokes the token, that made the request.")
    public static let shareSignIn = Endpoint<NoBody, NoBody>(
        "shareSignIn", .post, "\(prefix: root)/session/cookie",
        "For the field app: signs the console in with the same sign-in, unless this browser has one there.")
    public static let adoptSignIn = Endpoint<NoBody, BrowserSignIn>(
        "adoptSignIn", .post, "\(prefix: root)/session/token",
        "For the field app: the console's sign-in in this browser, if there is one.")

    public static let editAccount = Endpoint<AccountEdit, User>(
        "editAccount", .patch, "\(prefix: root)/account", "Changes your e-mail address, your phone number or both.")
    public static let changePassword = Endpoint<PasswordChange, NoBody>(
        "changePassword", .put, "\(prefix: root)/account/password",
        "Changes your password and ends your other sign-ins.")
    public static let requestReset = Endpoint<ResetRequest, NoBody>(
        "requestReset", .post, "\(prefix: root)/password-reset-requests", statuses: [202],
        "Mails a reset link to the account's address. The answer does not tell whether there is such an account.")
    public static let resetPassword = Endpoint<PasswordReset, Session>(
        "resetPassword", .post, "\(prefix: root)/password-resets", statuses: [201],
        "Sets a password with the secret from a reset link, and revokes the user's sign-ins and tokens.")

    public static let tokens = Endpoint<NoBody, Page<Token>>(
        "listTokens", .get, "\(prefix: root)/tokens", "Your tokens, without their secrets.")
    public static let createToken = Endpoint<TokenRequest, Token>(
        "createToken", .post, "\(prefix: root)/tokens", statuses: [201],
        "Creates a token. Only this reply holds its secret.")
    public static let revokeToken = Endpoint<NoBody, NoBody>(
        "revokeToken", .delete, "\(prefix: root)/tokens/\(.token)", "Revokes one of your tokens.")

    public static let users = Endpoint<NoBody, Page<User>>(
        "listUsers", .get, "\(prefix: root)/users", query: paging, "Every user, by name. For admins.")
    public static let editUser = Endpoint<UserEdit, User>(
        "editUser", .patch, "\(prefix: root)/users/\(.user)",
        "Deactivates or reactivates an account. Its roles and all that it sent stay. For admins.")
    public static let createResetLink = Endpoint<NoBody, ResetLink>(
        "createResetLink", .post, "\(prefix: root)/users/\(.user)/reset-link", statuses: [201],
        "Makes a one-time link with which a user sets a new password. For admins.")
}

extension Parameter<Token.ID> {
    public static let token = Self("token", "The token's id, not its secret.")
}

extension Parameter<String> {
    public static let user = Self("user", "A user name.")
}
