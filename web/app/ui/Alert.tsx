export function Alert({ message }: { message?: string }): JSX.Element | null {
  return message ? (
    <p className="alert" role="alert">
      {message}
    </p>
  ) : null;
}
