COPY <name> FROM $rows
