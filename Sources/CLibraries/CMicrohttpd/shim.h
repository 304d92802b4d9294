#include <microhttpd.h>

/// Gets a request's target before it is parsed, and returns the first value of the request's own context.
typedef void *(*target_callback)(void *context, const char *target, struct MHD_Connection *connection);

/// Starts the daemon, because Swift cannot call the variadic MHD_start_daemon. The daemon takes ownership of
/// `listener`. With a `chain` and a `key` it speaks HTTPS.
static inline struct MHD_Daemon *start_daemon(
    int listener, unsigned threads, unsigned connection_limit, unsigned idle_seconds,
    const char *chain, const char *key, void *context,
    MHD_NotifyConnectionCallback on_connection, target_callback on_target, MHD_AccessHandlerCallback on_request,
    MHD_RequestCompletedCallback on_completion) {
    struct MHD_OptionItem plain[] = {{MHD_OPTION_END, 0, NULL}};
    struct MHD_OptionItem secure[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)chain},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"},
        {MHD_OPTION_END, 0, NULL}};
    // With epoll, version 0.9.75 keeps a core busy for as long as any TLS handshake waits for its client.
    unsigned mode = chain ? MHD_USE_TLS | MHD_USE_POLL_INTERNAL_THREAD : MHD_USE_EPOLL_INTERNAL_THREAD;
    return MHD_start_daemon(
        mode | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, context,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_THREAD_POOL_SIZE, threads,
        MHD_OPTION_CONNECTION_LIMIT, connection_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)(64 * 1024),
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, context,
        MHD_OPTION_URI_LOG_CALLBACK, on_target, context,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, context,
        MHD_OPTION_ARRAY, chain ? secure : plain,
        MHD_OPTION_END);
}

static inline int connection_socket(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static inline const struct sockaddr *connection_peer(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
}
