import HTTPServer
import TrigpointAPI

extension Routes {
    mutating func addAccountAPI(_ features: Features) {
        let (accounts, signIns) = (features.accounts, features.signIns)
        let (passwords, tokens) = (features.passwords, features.tokens)

        add(API.setUp) { _, request in try await features.setUp.createAdmin(request) }
        addRaw(API.signIn) { call in
            let session = try await signIns.signIn(call.json(), as: call.caller)
            var response = try Response.json(session, status: 201)
            response.headers["Set-Cookie"] = call.knownBrowsers.header(for: session.user, caller: call.caller)
            return response
        }
        add(API.currentUser) { call in try call.caller.signedIn() }
        add(API.signOut) { call in try await signIns.signOut(as: call.caller) }

        add(API.editAccount) { call, edit in try await accounts.edit(edit, as: call.caller) }
        add(API.changePassword) { call, change in try await passwords.change(change, as: call.caller) }
        add(API.requestReset) { call, request in try await features.recovery.request(request, as: call.caller) }
        add(API.resetPassword) { _, reset in try await passwords.reset(reset) }

        add(API.tokens) { call in Page(items: try await tokens.tokens(as: call.caller)) }
        add(API.createToken) { call, request in try await tokens.create(request, as: call.caller) }
        add(API.revokeToken) { call in try await tokens.revoke(call.path(.token), as: call.caller) }

        add(API.users) { call in try await accounts.users(call.page, as: call.caller) }
        add(API.editUser) { call, edit in try await accounts.edit(user: call.path(.user), edit, as: call.caller) }
        add(API.createResetLink) { call in
            try await passwords.createResetLink(forUser: call.path(.user), as: call.caller)
        }
    }
}
