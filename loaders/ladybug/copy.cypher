COPY <name><fields> FROM $rows
