"""First names, and the pronouns that they take."""

# No name here is also a place or a month, or is often given to both sexes.
_SHE = """Abigail Aisha Alice Alyssa Amanda Amara Amelia Amina Amy Ana Angela Anika Anita Anjali Ann Anna Anne Asha Ava
Barbara Bella Beth Betty Brenda Carla Carmen Chloe Cindy Claire Clara Debby Diana Divya Elena Eliza Elizabeth Ella Ellie
Emily Emma Erin Eva Farah Fatima Fiona Freya Gina Gwen Haley Hana Hannah Helen Ines Ingrid Isabel Isabella Isla Jane
Janet Jasmine Jennifer Jenny Jessica Jill Joan Julia Julie Karen Kate Katie Kavya Keiko Lara Laura Layla Leah Leila Lena
Linda Lisa Lucia Lucy Maria Marta Martha Mary Maya Meera Megan Mei Melanie Melissa Mia Mina Molly Monica Nadia Naledi
Nancy Naomi Natalie Neha Nia Nicole Nina Nora Olga Olivia Paula Priya Rachel Rani Rebecca Rita Riya Rosa Ruth Sally
Samantha Sandra Sara Sarah Sita Sofia Sophia Sophie Susan Tanya Tara Tessa Thandi Tina Vanessa Wanjiru Wendy Yasmin Zara
Zoe Alison Carol Doris Emilia Gloria Judy Kathy Lily Marilyn Paige Ruby Stella Stephanie"""
_HE = """Aarav Aaron Adam Ahmed Alan Ali Amir Amit Andre Andrew Anthony Arjun Ben Benny Bob Bobby Brian Callum Carl
Carlos Chidi Colin Dan Daniel Danny Dave David Dev Diego Dylan Edward Eli Emeka Eric Ethan Evan Felix Finn Fred Gary
George Greg Harry Hassan Henry Hiro Hugo Ian Isaac Ivan Jack Jacob Jake Jamal James Jason Javier Jeff Jerry Jim Joe John
Jorge Jose Joseph Josh Joshua Juan Keith Ken Kenji Kevin Kofi Kwame Kyle Larry Leo Liam Luca Lucas Luis Luke Malik Marco
Marcus Mario Martin Mateo Matt Matthew Michael Miguel Mike Mohan Nathan Neil Nick Nikhil Noah Oliver Omar Oscar Owen
Pablo Paul Pedro Pete Peter Rahul Raj Ravi Richard Robert Roger Rohan Ryan Samir Samuel Sean Simon Sipho Steve Tariq Ted
Theo Thomas Tim Todd Tom Tommy Tony Tyler Victor Vikram William Yusuf Zach
Bruno Bryan Charles Dennis Frank Jeffrey Louis Max Nicholas Patrick Philip Toby"""
NAMES = {"she": _SHE.split(), "he": _HE.split()}
"""The names that a variant may bring in."""

_ALSO_SHE = """Abby Aditi Alexa Alicia Allison Amber Amelie Ananya Annie Aria Audrey Becky Bianca Bridget Brooke Caitlin
Camila Caroline Cassie Catherine Cathy Christina Connie Cynthia Daisy Deepa Denise Eleanor Eleni Elise Ellen Elsa Esther
Evelyn Evie Faye Gabriela Geeta Gita Grace Greta Gretchen Hazel Heather Heidi Holly Imani Imogen Irene Iris Isha Ivy
Jade Jen Jenna Joanna Josie Joyce Kaitlyn Katherine Kayla Kelly Kiara Kylie Lakshmi Lauren Lila Lina Liz Lola Lucille
Lydia Maddie Maggie Mandy Mara Margaret Mariam Marie Maryam Meena Meg Michelle Mila Millie Mira Miriam Natasha Niamh
Nisha Pam Patricia Phoebe Pooja Poppy Radha Reena Rina Rosie Sadie Sana Seema Shanti Sharon Sheila Siti Sneha Sonia Sue
Sunita Suzy Sylvia Talia Tammy Teresa Tess Tia Tiffany Tori Uma Valerie Vera Veronica Vicky Yuki Zainab Zoey"""
_ALSO_HE = """Abdul Abe Adrian Aiden Albert Alfie Amar Andy Anil Antonio Archie Arthur Arun Barry Benjamin Bill Billy
Brad Brandon Brett Bruce Caleb Calvin Cody Connor Craig Darius Deepak Derek Dominic Donald Doug Eddie Elijah Enrique
Farid Freddie Gabe Gabriel Gavin Graham Hamza Harvey Hector Ibrahim Imran Jared Jayden Jeremy Jimmy Joel Joey Johnny Jon
Jonah Jonathan Julian Justin Kaleb Karan Karim Lachlan Lewis Logan Manuel Marcos Mark Marvin Mason Milo Mitch Mohammed
Nate Nico Ollie Phil Rafael Rajesh Ralph Ramesh Randy Ricardo Rick Rob Rohit Ron Ross Sanjay Scott Sebastian Seth
Stanley Stephen Steven Sunil Suresh Terrence Timmy Timothy Tomas Travis Trevor Tyrone Vijay Vincent Walter Warren Wyatt
Xavier Zack Zane"""
EITHER = ["Alex", "Casey", "Charlie", "Chris", "Jamie", "Jesse", "Kim", "Kiran", "Riley", "Robin", "Sam", "Taylor"]
"""Names given to both sexes, which can stand in for each other whatever the pronouns."""
GENDERS: dict[str, str | None] = (
    dict.fromkeys(f"{_SHE} {_ALSO_SHE}".split(), "she")
    | dict.fromkeys(f"{_HE} {_ALSO_HE}".split(), "he")
    | dict.fromkeys(EITHER)
)
"""Every name that the rules know."""
ALSO_WORDS = """amber aria bill bob carol daisy dev frank grace graham harry hazel heather holly iris ivy jack jade
jasmine lily mark martin mason matt max mike nick oscar poppy rob robin ruby sally sue victor warren"""
"""Names that, without their capital, may be ordinary words."""

_STORY_SHE = """Aisha, Alice, Amara, Amy, Ana, Anjali, Aoife, Bella, Carmen, Chloe, Chiamaka, Clara, Dana, Divya, Elena,
Ella, Emily, Emma, Fatima, Freya, Grace, Hana, Hannah, Imani, Ines, Ingrid, Isla, Jane, Julia, Kate, Keiko, Laura,
Layla, Lily, Linh, Lucy, Maria, Maya, Megan, Mei, Mia, Nadia, Naledi, Nina, Noor, Olivia, Priya, Rosa, Ruby, Sara,
Sofia, Thandi, Wanjiru, Yasmin, Zoe, Mrs. Patel, Ms. Rivera"""
_STORY_HE = """Aarav, Adam, Ahmed, Ali, Andre, Arjun, Ben, Callum, Carlos, Chidi, Daniel, David, Diego, Emeka, Eric,
Ethan, Felix, Finn, George, Hassan, Henry, Hiro, Ivan, Jack, Jamal, Jin, Jose, Kenji, Kofi, Kwame, Leo, Liam, Luca,
Luis, Mateo, Max, Minh, Nikhil, Noah, Omar, Oscar, Owen, Paul, Peter, Rahul, Ravi, Ryan, Sipho, Tariq, Theo, Tom,
Victor, Wei, Yusuf, Mr. Okafor, Mr. Chen"""
STORY_NAMES = {
    "she": [name.strip() for name in _STORY_SHE.split(",")],
    "he": [name.strip() for name in _STORY_HE.split(",")],
}
"""The people of generated stories. A seed picks by place in these lists and in `NAMES`, so their order is fixed."""
