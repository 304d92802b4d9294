import HTTPServer
import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addAccountAPI(_ services: Services) {
        let (accounts, signIns) = (services.accounts, services.signIns)
        let (passwords, tokens) = (services.passwords, services.tokens)

        add(API.setUp) { _, request in try await services.setUp.createAdmin(request) }
        addRaw(API.signIn) { context in
            let session = try await signIns.signIn(context.json(), as: context.caller)
            var response = try Response.json(session, status: 201)
            response.headers["Set-Cookie"] = context.knownBrowsers.header(for: session.user, caller: context.caller)
            return response
        }
        add(API.currentUser) { context in try context.caller.signedIn() }
        add(API.signOut) { context in try await signIns.signOut(as: context.caller) }
        addRaw(API.shareSignIn) { context in
            var response = Response(status: 204)
            let (token, cookie) = (context.request.bearerToken, SessionCookie.secret(in: context.request))
            if try await signIns.mayShare(withBrowserHolding: cookie, as: context.caller), let token {
                let session = try Session(token: token.revealed, user: context.caller.signedIn())
                SessionCookie.set(session, in: &response, caller: context.caller)
            }
            return response
        }
        add(API.adoptSignIn) { context in
            // Only without a token has the dispatcher authenticated the cookie, and checked where the request is from.
            guard context.request.bearerToken == nil, let user = context.caller.user,
                let cookie = SessionCookie.secret(in: context.request)
            else { return BrowserSignIn(session: nil) }
            return BrowserSignIn(session: Session(token: cookie.revealed, user: user))
        }

        add(API.editAccount) { context, edit in try await accounts.edit(edit, as: context.caller) }
        add(API.changePassword) { context, change in try await passwords.change(change, as: context.caller) }
        add(API.requestReset) { context, request in try await services.recovery.request(request, as: context.caller) }
        add(API.resetPassword) { _, reset in try await passwords.reset(reset) }

        add(API.tokens) { context in Page(items: try await tokens.tokens(as: context.caller)) }
        add(API.createToken) { context, request in try await tokens.create(request, as: context.caller) }
        add(API.revokeToken) { context in try await tokens.revoke(context.path(.token), as: context.caller) }

        add(API.users) { context in try await accounts.users(context.page, as: context.caller) }
        add(API.editUser) { context, edit in
            try await accounts.edit(user: context.path(.user), edit, as: context.caller)
        }
        add(API.createResetLink) { context in
            try await passwords.createResetLink(forUser: context.path(.user), as: context.caller)
        }
    }
}
