"""Which values are sensitive, and how they are hidden.

A value is a *secret* if its schema marks it (`marks`) or its field is named as a credential (`names`). It is only
*guessed* to be sensitive if its field has some other telling name, or it has a known shape (`patterns`).

| Reader                            | Secrets                          | Guesses |
|-----------------------------------|----------------------------------|---------|
| the tool and its hooks            | shown                            | shown   |
| the model, in a result            | masked                           | shown   |
| an approver                       | masked in their own field alone  | shown   |
| the audit trail, logs and notices | masked                           | masked  |

`copies` makes each reader's copy of a value, and `redaction` is what the rest of Callgate calls.
"""
